//! Changing one list in an owner's file.

use keyfall_config::{Context, Document, Node, set_string_list};
use keyfall_wire::names::NAMES;

use super::Folder;

impl Folder {
    /// Replaces the list under `keys` with what `edit` makes of it as it is on disk now. Comments and all other
    /// values stay. An error names its cause, and leaves the file as it is.
    pub fn edit_list<E: From<String>>(
        &self,
        path: &str,
        keys: &[&str],
        edit: impl FnOnce(&Node<'_>) -> Result<Vec<String>, E>,
    ) -> Result<(), E> {
        let source = self.read(path).map_err(|error| error.to_string())?;
        let context = Context { names: NAMES.clone(), ..Context::default() };
        let document = Document::parse(path, &source, &context);
        let check = || match context.report.diagnostics().iter().find(|diagnostic| diagnostic.is_error()) {
            Some(error) => Err(error.to_string()),
            None => Ok(()),
        };
        check()?;
        let values = edit(&keys.iter().fold(document.root(), |node, key| node.get(key)))?;
        check()?;
        let edited = set_string_list(&source, keys, &values).map_err(|error| error.to_string())?;
        Ok(self.write(path, &edited).map_err(|error| error.to_string())?)
    }
}
