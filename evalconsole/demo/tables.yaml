# Goldens with a data table, which are written and not recorded.
- name: Quote a room
  notes: One test for several guests. Each row of its data table has a result of its own.
  tags: [booking]
  placeholders: true
  table:
    columns: [guest, room, nights, total]
    rows: [[Ida Novak, single, 2, 190], [Ravi Menon, double, 3, 420], [Sara Keller, family, 4, 740]]
  variables: {guest_name: "{{guest}}"}
  turns:
    - inputs: [{text: "Book a {{room}} room from May 3 for {{nights}} nights."}]
      expectations:
        - {type: tool_call, name: check_availability, args: {check_in: May 3, nights: "{{nights}}"}}
        - type: message
          text: That is a {{room}} room from May 3 for {{nights}} nights for {{guest}}, at €{{total}} in total. Shall I book it?
