//! Changing values in an owner's file.

use keyfall_config::{Context, Document, Edit, Node, edit_yaml};
use keyfall_wire::names::NAMES;

use super::Folder;

impl Folder {
    /// Makes the edits that `plan` asks for, in one step. `plan` is given the top of the YAML file as it is on disk
    /// now, so whatever the owner has changed since the last reload is kept, as are comments.
    ///
    /// An error, or one that `plan` reports at a node, names its cause and leaves the file as it is.
    pub fn edit<E: From<String>>(
        &self,
        path: &str,
        plan: impl FnOnce(&Node<'_>) -> Result<Vec<Edit>, E>,
    ) -> Result<(), E> {
        let source = self.read(path).map_err(|error| error.to_string())?;
        let context = Context { names: NAMES.clone(), ..Context::default() };
        let document = Document::parse(path, &source, &context);
        let check = || match context.report.diagnostics().iter().find(|diagnostic| diagnostic.is_error()) {
            Some(error) => Err(error.to_string()),
            None => Ok(()),
        };
        check()?;
        let edits = plan(&document.root())?;
        check()?;
        let edited = edit_yaml(&source, &edits).map_err(|error| error.to_string())?;
        Ok(self.write(path, &edited).map_err(|error| error.to_string())?)
    }

    /// [Edits](Self::edit) one list of texts: the one under `keys` becomes what `edit` makes of it.
    pub fn edit_list<E: From<String>>(
        &self,
        path: &str,
        keys: &[&str],
        edit: impl FnOnce(&Node<'_>) -> Result<Vec<String>, E>,
    ) -> Result<(), E> {
        self.edit(path, |root| {
            let list = keys.iter().fold(root.clone(), |node, key| node.get(key));
            if list.is_map() && !list.items().is_empty() {
                return Err(format!("\"{}\" holds keys; write it as a list", keys.join(".")).into());
            }
            Ok(vec![Edit::set(keys, edit(&list)?)])
        })
    }
}
