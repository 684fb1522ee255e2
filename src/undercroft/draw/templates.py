"""How every page is filled in: users' text is escaped, and a value that is missing is an error."""

import jinja2


def templates(package: str, folder: str = ".") -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.PackageLoader(package, folder),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
