from handlers.accounts.audit_trail import show_audit
from handlers.accounts.link import CheckLink, check_link, link, link_then
from handlers.accounts.links import list_links, unlink, whoami
from handlers.accounts.proof import poll
from handlers.accounts.stop_mail import take_mail_wishes
from handlers.core.command import Action, Command, Feature, PeriodicTask
from handlers.core.payloads import LinkFirst
from handlers.send.audit import audited
from handlers.send.people import refresh_directory

ACCOUNTS = Feature(
    "Accounts",
    commands=[
        Command(
            ["link"], "link", "Prove which HTCondor account is yours", audited(link), access="member", changes=True
        ),
        Command(["whoami", "who am i"], "whoami", "Your linked accounts", whoami, access="member"),
        Command(
            ["unlink"], "unlink", "Drop your links, or one by its name", audited(unlink), access="member", changes=True
        ),
        Command(["links"], "links", "Who is linked. To add one: link @someone alice", list_links, access="staff"),
        Command(["revoke"], "revoke @someone", "Drop a person's links", audited(unlink), access="staff", changes=True),
        Command(
            ["audit"], "audit 1234", "Changes and refusals, by cluster, person or word", show_audit, access="staff"
        ),
    ],
    actions=[Action(LinkFirst, link_then, access="member"), Action(CheckLink, check_link, access="member")],
    tasks=[
        PeriodicTask("link-proofs", poll, lambda settings: 4),
        PeriodicTask("directory", refresh_directory, lambda settings: 5),
        PeriodicTask("mail-wishes", take_mail_wishes, lambda settings: settings.alerts.every),
    ],
)
