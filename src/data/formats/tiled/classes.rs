//! The default properties of each class. Tiled keeps them in its project file, and leaves them out of the map.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;
use tiled::{Properties, PropertyValue};

use crate::plumbing::error::{Error, Result, printable};
use crate::plumbing::files::{MEGABYTE, entries_of, folder_of, has_ending, is_pack, read_text, resolved};

const PROJECT_BYTES: u64 = 16 * MEGABYTE;

pub(super) type Classes = HashMap<String, Properties>;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct TiledProject {
    folders: Vec<PathBuf>,
    property_types: Vec<Class>,
}

/// An enum is listed like a class, with no members.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Class {
    name: String,
    members: Vec<ClassMember>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ClassMember {
    name: String,
    r#type: String,
    value: Value,
}

impl ClassMember {
    fn property(self) -> Option<(String, PropertyValue)> {
        let text = match self.value {
            // A default cannot point to an object of the map.
            _ if self.r#type == "object" => return None,
            Value::String(text) => text,
            plain @ (Value::Bool(_) | Value::Number(_)) => plain.to_string(),
            _ => return None,
        };
        Some((self.name, PropertyValue::StringValue(text)))
    }
}

/// Those of the nearest project that has the map in its folders, whose file is added to `files`.
pub(super) fn around(map: &Path, files: &mut Vec<PathBuf>) -> Result<Classes> {
    let own_folder = resolved(folder_of(map));
    for folder in own_folder.ancestors() {
        for file in entries_of(folder).into_iter().filter(|it| has_ending(it, &["tiled-project"])) {
            let project: TiledProject = serde_json::from_str(&read_text(&file, PROJECT_BYTES)?).map_err(|cause| {
                let cause: String = printable(cause).chars().take(200).collect();
                Error::new(format!("is not a valid Tiled project: {cause}")).in_file(&file)
            })?;
            let holds_map = |listed: &PathBuf| own_folder.starts_with(resolved(&folder.join(listed)));
            if project.folders.is_empty() || project.folders.iter().any(holds_map) {
                let classes = project.property_types.into_iter().filter(|class| !class.members.is_empty());
                let classes: Classes = classes
                    .map(|class| (class.name, class.members.into_iter().filter_map(ClassMember::property).collect()))
                    .collect();
                files.extend((!classes.is_empty()).then_some(file));
                return Ok(classes);
            }
        }
        // A pack plays the same wherever it is put.
        if is_pack(folder) {
            break;
        }
    }
    Ok(Classes::new())
}
