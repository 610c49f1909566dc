/* Stands in for the `pyconfig.h` of this machine's Python, to describe WebAssembly instead.
   The extension uses only Python's stable interface, so the other headers serve as they are. */
#pragma once
#include <stdint.h>

#define SIZEOF_INT 4
#define SIZEOF_LONG 4
#define SIZEOF_LONG_LONG 8
#define SIZEOF_SIZE_T 4
#define SIZEOF_VOID_P 4
#define SIZEOF_WCHAR_T 4
#define HAVE_SSIZE_T 1
#define HAVE_WCHAR_H 1

/* Python 3.13's clocks, which are not in that interface. The macros tell Cython that they exist. */
typedef int64_t PyTime_t;
int PyTime_TimeRaw(PyTime_t *), PyTime_MonotonicRaw(PyTime_t *), PyTime_PerfCounterRaw(PyTime_t *);
double PyTime_AsSecondsDouble(PyTime_t);
#define PyTime_t PyTime_t
#define PyTime_TimeRaw PyTime_TimeRaw
#define PyTime_MonotonicRaw PyTime_MonotonicRaw
#define PyTime_PerfCounterRaw PyTime_PerfCounterRaw
#define PyTime_AsSecondsDouble PyTime_AsSecondsDouble
