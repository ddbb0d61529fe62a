/**
 * Makes `shown` like `latest` with as little change as it can, so that the reader keeps their focus, their
 * selection, what they have unfolded and the place that the browser anchors scrolling to.
 */
export function morph(shown: Element, latest: Element) {
  const focused = document.activeElement;
  update(shown, latest);
  // An element loses focus when it is moved.
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
}

function update(shown: Node, latest: Node) {
  if (!(shown instanceof Element && latest instanceof Element)) {
    if (shown.nodeValue !== latest.nodeValue) shown.nodeValue = latest.nodeValue;
  } else if (!shown.hasAttribute('data-kept')) {
    updateAttributes(shown, latest);
    updateChildren(shown, latest);
  }
}

function updateAttributes(shown: Element, latest: Element) {
  for (const name of shown.getAttributeNames()) {
    if (name !== 'open' && !latest.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of latest.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
}

function updateChildren(shown: Element, latest: Element) {
  const spare = [...shown.childNodes];
  const children = [...latest.childNodes].map((wanted) => {
    const at = spare.findIndex((child) => keyOf(child) === keyOf(wanted));
    if (at < 0) return wanted;
    const child = spare.splice(at, 1)[0]!;
    update(child, wanted);
    return child;
  });
  for (const child of spare) child.remove();
  // Elements are placed first and text round them, so that a shift of white space moves no element.
  const elements = children.filter((child) => child instanceof Element);
  elements.forEach((child, at) => place(shown, child, shown.children[at]));
  children.forEach((child, at) => {
    if (!(child instanceof Element)) return place(shown, child, shown.childNodes[at]);
    while (shown.childNodes[at] !== child) shown.childNodes[at]!.remove();
  });
}

function place(parent: Element, child: Node, occupant: Node | undefined) {
  if (occupant !== child) parent.insertBefore(child, occupant ?? null);
}

const keyOf = (node: Node) => (node instanceof Element ? `${node.nodeName}#${node.id}` : node.nodeName);
