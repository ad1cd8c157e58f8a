/** The diagnostics of `cfg edit`, `cfg create` and `cfg localize`. */
export const editCodes = {
  "edit-ignored": "A part of an edit has no effect, and kustomize passes over it too; correct it, or leave it out.",
  "edit-loses-fields": "An edit drops fields that it was not asked to, as kustomize's does; add them again.",
  "invalid-edit": "An edit is malformed, or does not fit the kustomization; nothing was changed.",
  "localize-failed": "A kustomization cannot be copied whole, or its copy builds to something else.",
  "localize-unverified":
    "A copy was not compared with its original, which builds only with flags; compare them yourself.",
} as const;
