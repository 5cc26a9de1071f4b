//! What every Keyfall plugin needs: logins, the lobby, menus, commands and effects.
