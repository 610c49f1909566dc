/* WebAssembly has no 128-bit integers, so Clang calls these functions to multiply and shift them.
   Pyodide has its own, but a browser inlines only those of the same module. */
#pragma once

INLINE Bits join(uint64_t high, uint64_t low) { return (Bits)high << 64 | low; }

Bits __multi3(Bits one, Bits other) {
    uint64_t a = (uint32_t)one, b = (uint64_t)one >> 32, c = (uint32_t)other, d = (uint64_t)other >> 32;
    uint64_t middle = b * c + (a * c >> 32), carry = (a * d + (uint32_t)middle) >> 32;
    uint64_t outer = (uint64_t)(one >> 64) * (uint64_t)other + (uint64_t)one * (uint64_t)(other >> 64);
    return join(b * d + (middle >> 32) + carry + outer, (uint64_t)one * (uint64_t)other);
}

Bits __ashlti3(Bits bits, int by) {
    uint64_t low = (uint64_t)bits << (by & 63), high = (uint64_t)(bits >> 64) << (by & 63) | (uint64_t)bits >> 1 >> (~by & 63);
    return join(by & 64 ? low : high, by & 64 ? 0 : low);
}

Bits __lshrti3(Bits bits, int by) {
    uint64_t high = (uint64_t)(bits >> 64) >> (by & 63), low = (uint64_t)bits >> (by & 63) | (uint64_t)(bits >> 64) << 1 << (~by & 63);
    return join(by & 64 ? 0 : high, by & 64 ? high : low);
}
