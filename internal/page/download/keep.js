/**
 * Runs in the page's own world. A page revokes a download's URL as soon as it has clicked the link, and its
 * Content-Security-Policy may forbid fetching one, so this keeps each Blob for a little longer.
 */
export function keepBlobs() {
  const key = Symbol.for("jr.blobs");
  if (key in self) return;
  /** @type {Map<string, Blob>} */
  const blobs = new Map();
  Object.defineProperty(self, key, { value: blobs });
  const later = setTimeout.bind(self);
  URL.createObjectURL = new Proxy(URL.createObjectURL, {
    apply(create, owner, args) {
      const url = Reflect.apply(create, owner, args);
      if (args[0] instanceof Blob) blobs.set(url, args[0]);
      return url;
    },
  });
  URL.revokeObjectURL = new Proxy(URL.revokeObjectURL, {
    apply(revoke, owner, args) {
      later(() => {
        blobs.delete(args[0]);
        Reflect.apply(revoke, owner, args);
      }, 5000);
    },
  });
}
