# What is said where no rule matches, or there is no reason to match.

- id: unknown
  cause: unknown
  title: cause unknown
  summary: >-
    {{ who }} {{ {'hold': stopped ~ ' for a reason', 'remove': 'was removed for a reason', 'message': 'has an error'}[source] }}
    that I have no rule for.

- id: table-held
  cause: unknown
  title: held
  values: {held: 3}
  summary: "{{ held|number }} of these jobs {{ 'is' if held == 1 else 'are' }} held, and this table does not say why."
  fixes: {label: Paste what this prints, commands: condor_q -hold -wide}
