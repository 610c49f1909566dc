// Updates the page in place. Elements stay, and so do the focus, scrolling and a tap in progress.

/** Make an element's children look like some new nodes. Another `data-key` is another element. */
export function patch(parent, ...children) {
  const wanted = children.flat(Infinity).filter(Boolean);
  wanted.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(node);
    else if (old.nodeName !== node.nodeName || old.dataset?.key !== node.dataset?.key) {
      old.replaceWith(node);
    } else if (node.attributes) update(old, node);
    else if (old.data !== node.data) old.data = node.data;
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function update(old, node) {
  for (const { name } of [...old.attributes]) {
    if (!node.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (old.getAttribute(name) === value) continue;
    old.setAttribute(name, value);
    if (name === "value") old.value = value;
  }
  for (const handler of ["onclick", "onchange", "oninput"]) old[handler] = node[handler];
  patch(old, [...node.childNodes]);
}
