"""The reference's own adapter: one request a line on standard input, one reply a line on standard output."""

import json
import sys

from .reference import answer


def main() -> int:
    for number, line in enumerate(sys.stdin.buffer, 1):
        try:
            request = json.loads(line)
        except (ValueError, RecursionError):
            request = None
        if not isinstance(request, dict) or not {"id", "operation", "input"} <= request.keys():
            print(
                f"Line {number} must be a JSON object with an id, an operation and an input.", file=sys.stderr
            )
            return 2
        print(json.dumps(answer(request)), flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
