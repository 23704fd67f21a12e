// What the studio uses of idb. `npm run vendor` bundles this into vendor/idb.js.

export { openDB } from "idb";
