// JupyterLab loads this as a prebuilt extension. It hands over to ordinary modules.
(() => {
  const plugin = import(new URL("plugin.js", document.currentScript.src));
  (window._JUPYTERLAB ??= {}).cramnim = {
    init() {},
    async get() {
      const loaded = await plugin;
      return () => ({ __esModule: true, default: loaded.default });
    },
  };
})();
