// The URI functions are the only UTF-8 codec that the language itself has.

/** @param {string} text */
export function encode(text) {
  return Uint8Array.from(unescape(encodeURIComponent(text)), (byte) => byte.charCodeAt(0));
}

/** @param {Uint8Array} bytes */
export function decode(bytes) {
  return decodeURIComponent(escape(Array.from(bytes, (byte) => String.fromCharCode(byte)).join('')));
}
