"""IPython runs this as each of the site's kernels starts, in the pupil's namespace."""


def _prepare() -> None:
    import os
    import sys
    from importlib import import_module

    from IPython.core.interactiveshell import InteractiveShell

    # JupyterLite waits for ever if Python asks about a file that it has used and the pupil has
    # since deleted, such as the answers. So look for the file first.
    notice_deletions = """(FS) => {
      const drive = FS.lookupPath("/drive").node.node_ops.fs, getattr = drive.node_ops.getattr;
      drive.node_ops.getattr = (target) => {
        const node = target.node ?? target;
        if (FS.isDir(node.mode) || drive.API.lookup(drive.realPath(node)).ok) return getattr(node);
        FS.destroyNode(node);
        throw new FS.ErrnoError(drive.ERRNO_CODES.ENOENT);
      };
    }"""
    if os.getcwd().startswith("/drive"):
        import_module("pyodide.code").run_js(notice_deletions)(import_module("pyodide_js").FS)

    InteractiveShell.instance().run_line_magic("config", "IPCompleter.use_jedi = False")
    # Each look in the pupil's folder is a slow call to the page, so imports try it last.
    sys.path.sort(key=lambda folder: folder == "")


_prepare()
del _prepare
