# yaml-language-server: $schema=condorbot.schema.json
# Every key is optional. A key that is commented out shows its default, or an example where it says so.

# The site's commands, links and limits: generic, cern, chtc, desy-naf, htcondor-ce, jlab, jobsub, lpc, ospool, or yours.
site: generic

# Example: a folder of your own rules, and of profiles under sites/. Changes are taken up while the bot runs.
#rules: [rules]

pools:
  - name: default
    # Example. Without it, the collector of this host's HTCondor configuration.
    #collector: cm.example.org
    # Where a held job proves who its owner is. Whoever runs a schedd can be anyone on it, so list only those
    # that your staff run, or write "all". Until you do, nobody can link an account.
    trusted_schedds: []
    # Example: the folders that users submit from, as this host mounts them. WITHOUT THIS, A FAILED JOB GETS ONLY ITS
    # EXIT CODE, since the cause is in its error file. The bot shows what it reads only to the job's owner and to staff,
    # and reads only what the Unix user condorbot may.
    #readable_paths: [/home, /data]
  # Example: an HTCondor-CE.
  #- name: ce
  #  collector: ce.example.org:9619
  #  ce: {local_pool: default, logs: /var/log/condor-ce}

# Example: who may see and change anyone's jobs. People get their id by sending the bot whoami.
#staff: ["slack:U012AB3CD"]

# Example: a channel for staff alone, where the bot posts incidents and the questions that it hands over. Without one,
# it cannot ask a person for help. Invite the bot there. A channel's id is in its details, or under View Info.
#staff_channel: "slack:C012AB3CD"

# Example: the channels where users ask for help. There the bot answers what it is sure of without being mentioned.
# Anywhere else it speaks only when spoken to. Invite it there too.
#support_channels: ["slack:C045EF6GH"]

# Example: people's accounts, so that they need not link them.
#accounts: {"slack:U045EF6GH": alice}

# Example: how to find the owner of an account that nobody has linked, so that they are warned from the first day.
# Give a pattern for the address, a CSV file of account and address or chat name, or both. See docs/reaching.md.
#directory:
#  email: "{user}@example.org"
#  file: people.csv
#  # With true, whoever is found may also read and change that account's jobs. Only for a chat behind your own sign-on.
#  trusted: false

# Example: who mails a warning to an owner who is not in chat. It needs CONDORBOT_SMTP_URL too.
#mail:
#  sender: "Batch help <help@example.org>"

# Who may see a job's state and cause: members, linked (people who have linked an account) or owner.
#visibility: members

#actions:
#  read_only: false
#  # Examples.
#  disabled: [remove]
#  max_memory: 32GB

#alerts:
#  # With true, every alert goes to staff_channel and none to owners. A good way to start.
#  rehearsal: false
#  every: 5m
#  running: [6h, 1h]
#  held: [48h, 12h]
#  proxy: [24h, 4h]

#retention:
#  samples: 14d
#  messages: 90d
#  audit: 365d
