// What this page borrows from the studio, as one chunk that loads when a photo arrives.
export { openPhoto } from "../studio/files/photo.js";
export { handOver } from "../studio/hand-over.js";
export { describeError } from "../studio/messages/index.js";
