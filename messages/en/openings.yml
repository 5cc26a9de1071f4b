# What crates say of their prizes. A crate's own file overrides any of it.

# The name of a reward that pays keys and has no name. %amount%; %crate% is the id of the crate that they open.
reward-keys: '%amount% %crate% %amount:key|keys%'
