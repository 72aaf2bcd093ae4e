from handlers.alerts import preferences
from handlers.alerts.history import follow_history
from handlers.alerts.limits_command import show_limits
from handlers.alerts.overview import overview, send_digests
from handlers.alerts.proxy_alerts import ProxyRenewed
from handlers.alerts.proxy_command import renewed, show_proxy
from handlers.alerts.recipient import MuteClusters
from handlers.alerts.sweep import sweep
from handlers.alerts.unlinked import show_unlinked
from handlers.alerts.watch_commands import unwatch, watch
from handlers.core.command import Action, Command, Feature, PeriodicTask
from handlers.send.outbox import flush

ALERTS = Feature(
    "Alerts",
    commands=[
        Command(
            ["limits", "limit", "policy", "deadlines"], "limits", "When the site holds or removes jobs", show_limits
        ),
        Command(["proxy", "proxies"], "proxy", "When your grid proxy expires, and which jobs need it", show_proxy),
        Command(["watch", "notify me"], "watch 1234", "A DM when it starts, fails or finishes", watch, common=True),
        Command(["unwatch", "stop watching"], "unwatch 1234", "Stop watching it", unwatch, changes=True),
        Command(["overview", "home"], "overview", "Your jobs, deadlines and preferences", overview, access="member"),
        Command(
            ["alerts", "alert", "preferences", "notifications"],
            "alerts",
            "Show or set quiet hours and the daily digest",
            preferences.alerts,
            access="member",
        ),
        Command(["digest"], "", "", preferences.digest, access="member", changes=True),
        Command(["quiet hours"], "", "", preferences.quiet, access="member", changes=True),
        Command(["snooze"], "snooze 8h", "No alerts for a while", preferences.snooze, access="member", changes=True),
        Command(["mute"], "mute 1234", "No alerts for a cluster or of a kind", preferences.mute, changes=True),
        Command(["unmute"], "unmute all", "Undo mute and snooze", preferences.unmute, access="member", changes=True),
        Command(["unlinked"], "unlinked", "Owners whom no alert can reach", show_unlinked, access="staff"),
    ],
    actions=[Action(ProxyRenewed, renewed), Action(MuteClusters, preferences.mute_button, access="member")],
    tasks=[
        PeriodicTask("sweep", sweep, lambda settings: settings.alerts.every),
        PeriodicTask("history", follow_history, lambda settings: min(settings.alerts.every, 20)),
        PeriodicTask("digests", send_digests, lambda settings: settings.alerts.every),
        PeriodicTask("outbox", flush, lambda settings: 2),
    ],
)
