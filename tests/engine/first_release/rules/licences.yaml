- id: licence-unavailable
  cause: licence-unavailable
  title: no licence
  priority: 70
  when:
    codes: 26
    text: 'no licence for (?P<product>\w+)'
  summary: "{{ who }} is held because no {{ product }} licence was free."
  advice: Licences are usually free again after 18:00.
  fixes:
    - {label: Release, then: release}
  examples:
    match:
      - {text: no licence for comsol, code: 26, says: no comsol licence}
    no_match:
      - who has a licence for comsol?
