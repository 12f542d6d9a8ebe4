# lit loads this as the config of a suite, and so hands its process over to whycheck_lit.py.
import json
import os
import sys

import lit

OLDEST_LIT = 15
folder = os.path.dirname(__file__)
if lit.__versioninfo__[0] < OLDEST_LIT:
    with open(os.path.join(folder, "results.json"), "w") as results:
        json.dump({"old_version": ".".join(map(str, lit.__versioninfo__))}, results)
    sys.exit(2)

sys.path.append(folder)
import whycheck_lit

whycheck_lit.main(lit_config.params)
