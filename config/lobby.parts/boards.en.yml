
prefix: '{primary}&lHub&r {muted}» '
