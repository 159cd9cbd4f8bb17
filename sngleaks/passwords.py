"""Keep the passwords in database and cluster addresses out of all that is printed."""

import re

# Up to the last @, since a password that was not escaped may hold anything.
_AFTER_USER = re.compile(r"(?s)((?:\w://|postgres[\w+]*:/*)[^:/\s]*:).*@")
_AS_OPTION = re.compile(r"(?i)((?:password|passwd|pwd) *= *)('[^']*'|[^&\s]*)")


def hide_passwords(text: str) -> str:
    """
    >>> hide_passwords("postgresql://me:p@ss@host/db?sslpassword=key&port=1")
    'postgresql://me:***@host/db?sslpassword=***&port=1'
    """
    return _AFTER_USER.sub(r"\1***@", _AS_OPTION.sub(r"\1***", text))
