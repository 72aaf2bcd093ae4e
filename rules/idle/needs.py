"""Clauses that condor_submit adds for what a job cannot do without. Dropping one only moves the failure."""

from rules.expr.expressions import attribute_names

_NEEDS = {
    **{name: name for name in ("gpus", "availablegpus", "filesystemdomain", "deferralwindow", "hasjava")},
    "hasfiletransferpluginmethods": "plugin",
    **dict.fromkeys(("hasdocker", "hasdockerurl", "hascontainer", "hassif", "hassandboximage"), "container"),
    **dict.fromkeys(("hasfiletransfer", "hasjobdeferral", "hasvm"), "feature"),
    **dict.fromkeys(("hasperfileencryption", "hasjobtransferplugins"), "feature"),
}


def need_in(clause: str) -> str:
    """Empty for a clause that the job may be able to do without."""
    return next((_NEEDS[name] for name in attribute_names(clause.lower()) if name in _NEEDS), "")
