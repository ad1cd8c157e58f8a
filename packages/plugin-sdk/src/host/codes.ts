/** The diagnostics of finding and loading plugin code. */
export const loaderCodes = {
  "invalid-package": "A package.json is not JSON, or its `cfg` field has the wrong shape; correct the file.",
  "plugin-exit-code": "Plugin code set `process.exitCode`, which fails the command; throw an error that says why.",
  "plugin-import": "Plugin code imports a file, package or name that is not there; correct the import or install it.",
  "plugin-late-report": "A plugin reported something after it had returned; it must await the work that it starts.",
  "plugin-load": "Plugin code could not be read, or threw while it was being loaded; see the line that is shown.",
  "plugin-syntax": "Plugin code is not valid TypeScript, JavaScript or JSON; correct the line that is shown.",
  "plugin-unfinished": "A plugin left work running that may yet fail; await it, end it, or `unref()` it.",
  "sdk-version": "A package needs a later version of `@cfg/plugin-sdk` than cfg has; upgrade cfg.",
} as const;
