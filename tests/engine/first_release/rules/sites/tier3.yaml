# /etc/condorbot/rules/sites/tier3.yaml
name: our Tier 3
commands:
  renew_proxy: voms-proxy-init -voms atlas
links:
  ticket: https://help.example.org
notes:
  quota-exceeded: Large files belong in /data.
limits: {running: 3d, held: 7d}
disabled: [ssh_to_job]
