export { files, Refused } from './files.js';
export { decode, encode } from './text.js';
