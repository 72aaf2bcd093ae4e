# Paste this at https://api.slack.com/apps under Create New App > From a manifest. See docs/slack.md.
display_information:
  name: condorbot
  description: Finds out what is wrong with HTCondor jobs, and helps to fix them
features:
  bot_user:
    display_name: condorbot
    always_online: true
  app_home:
    home_tab_enabled: true
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  shortcuts:
    - name: Diagnose this
      type: message
      callback_id: diagnose
      description: Explain the error, log or job in this message, to you alone
  slash_commands:
    - command: /condor
      description: Ask about your HTCondor jobs
      usage_hint: why is 5120.7 held
      should_escape: true
oauth_config:
  scopes:
    bot:
      - commands # /condor and the shortcut
      - chat:write # answers and alerts
      - app_mentions:read # mentions
      - im:history # direct messages to the bot
      - im:write # starting a direct message
      - channels:history # follow-ups and support channels, only where the bot is invited
      - groups:history # the same in private channels
      - channels:read # whether outsiders or guests read a channel
      - groups:read # the same for private channels
      - users:read # who is a guest, and time zones
      - users:read.email # finding the owner of an account by address; used only with a directory
      - files:read # logs that people upload
      - files:write # charts and long output
settings:
  event_subscriptions:
    bot_events:
      - app_mention
      - app_home_opened
      - message.im
      - message.channels
      - message.groups
      - member_joined_channel # who reads a large channel
      - member_left_channel
      - user_change # who has been made a guest, or deactivated
      - team_join
  interactivity:
    is_enabled: true
  socket_mode_enabled: true
  token_rotation_enabled: false
