// Where the site is, and what this build of it holds. This file lives in app/BUILD/.

export const ROOT = new URL("../../", import.meta.url);
export const BUILD = new URL(".", import.meta.url).pathname.split("/").at(-2);
