# What a player sees in a chest, barrel or other container that your own world has filled.
# The items are only shown: nobody can take them.
title: 'On display'
size: 27
