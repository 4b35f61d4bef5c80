"""JupyterLite, at /lab/, for those who want the lessons as notebooks."""

import json
import re
import shutil
import sys
from pathlib import Path
from typing import Any

from cramnim.commands.copies import copy_course
from tools.site_parts.python import EXTENSIONS, KERNEL, PARTS, ROOT, run

KERNELSPEC = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
_EXTENSIONS = [
    EXTENSIONS / KERNEL,
    EXTENSIONS / "@jupyter-widgets" / "jupyterlab-manager",
    EXTENSIONS / "anywidget",
    ROOT / "cramnim" / "hosts" / "lab" / "extension",
]


def build_jupyterlite(work: Path, *, teacher: bool) -> Path:
    """Start a site in the folder `work`, and say where it is."""
    _copy_lessons(work / "files", teacher)
    shutil.copy(ROOT / "cramnim" / "data" / "jupyterlab" / "overrides.json", work)
    config = {
        "LiteBuildConfig": {
            "output_dir": "site",
            "apps": ["lab"],
            "no_sourcemaps": True,
            # Otherwise every extension that happens to be installed here would go in.
            "ignore_sys_prefix": True,
            "federated_extensions": list(map(str, _EXTENSIONS)),
        }
    }
    (work / "jupyter_lite_config.json").write_text(json.dumps(config), encoding="utf-8")
    run(sys.executable, "-m", "jupyterlite_core", "build", cwd=work)
    _add_to_head(work / "site" / "lab" / "index.html")
    return work / "site"


def configure_jupyterlite(site: Path, kernel: dict[str, Any]) -> None:
    path = site / "jupyter-lite.json"
    config = json.loads(path.read_text(encoding="utf-8"))
    config["jupyter-config-data"] |= {
        "appName": "Nim and Cram",
        "exposeAppInBrowser": True,  # for the tests and the benchmark
        "showLoadingIndicator": True,
        "litePluginSettings": {f"{KERNEL}:kernel": kernel},
    }
    path.write_text(json.dumps(config, indent=1), encoding="utf-8")


def _copy_lessons(folder: Path, teacher: bool) -> None:
    for path in copy_course(folder, teacher=teacher):
        if path.suffix == ".ipynb":
            notebook = json.loads(path.read_text(encoding="utf-8"))
            notebook["metadata"]["kernelspec"] = KERNELSPEC
            path.write_text(json.dumps(notebook), encoding="utf-8")


def _add_to_head(page: Path) -> None:
    addition = (PARTS / "lab" / "head.html").read_text(encoding="utf-8")
    before, after = re.split("<title>.*?</title>", page.read_text(encoding="utf-8"), maxsplit=1)
    text = f"{before}<title>Nim and Cram</title>{after}".replace("</head>", f"{addition}</head>")
    page.write_text(text, encoding="utf-8")
