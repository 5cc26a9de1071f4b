welcome: >-
  <hover:show_text:'<red>A tooltip'>Welcome</hover> to ᴋᴇʏꜰᴀʟʟ 🗝
  <click:open_url:https://example.org/>site</click>
  <click:run_command:/list>run</click>
  <click:suggest_command:/help>suggest</click>
  <click:copy_to_clipboard:key>copy</click>
  <click:change_page:2>turn</click>
