# The keys of the first release's configuration.md, with the values that it shows.
site: tier3
rules: [rules]
pools:
  - name: default
    collector: 127.0.0.1:9
    schedds: schedd1@lab
    domain: lab.test
    trusted_schedds: all
    readable_paths: [/home]
    slot_constraint: 'Arch == "X86_64"'
    glideins: true
accounts: {"slack:U123": alice}
staff: "slack:U123"
staff_channel: "slack:C1"
support_channels: "mattermost:c2"
visibility: members
history: 7d
workers: 5
requests_per_minute: 120
deadlines: {lookup: 6s, listing: 20s, change: 60s}
retention: {samples: 14d, messages: 90d, audit: 365d}
