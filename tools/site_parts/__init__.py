"""What tools/build_site.py puts together: pages, their scripts, Python and JupyterLite."""
