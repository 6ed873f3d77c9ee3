//! Follows a file's links into one tree of saved objects, with each prefab instance copied in and overridden.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use serde_json::Value;

use super::entries::{Entries, class, is_node, list, place, uuid};
use super::{Assets, NodesProblem, Undrawn, at_uuid, overrides};
use crate::project::AssetKind;
use crate::source::{Diagnostic, Files, SourceFile, paths};

pub const MAX_NODES: usize = 100_000;
/// Counting each prefab instance as one more. Expanding recurses this deeply, on any thread.
pub const MAX_DEPTH: usize = 256;
/// Of a scene, its prefabs and what their instances copy to override it. Parsed, they take about five times as much.
pub const MAX_BYTES: u64 = 128 << 20;
/// Children, components and overrides, each counted for every instance that repeats it.
const MAX_PARTS: usize = 2_000_000;

/// A node as it is saved.
pub(super) struct Saved {
    pub fields: Arc<Value>,
    pub file: Arc<SourceFile>,
    /// A removed one is null.
    pub components: Vec<Arc<Value>>,
    pub children: Vec<usize>,
    /// The node that its Widget is aligned to, if that is named.
    pub widget_target: Option<usize>,
    /// What it is, if it is an instance of a prefab that cannot be read.
    pub unread: Option<Undrawn>,
}

/// What a file ID names.
#[derive(Clone, Copy)]
enum Target {
    Node(usize),
    Component(usize, usize),
    Instance(Scope),
}

/// File IDs are unique only within one instance.
type Scope = usize;

pub(super) struct Expansion<'a> {
    files: &'a Files,
    assets: Assets<'a>,
    /// The root is the first.
    pub nodes: Vec<Saved>,
    pub remarks: Vec<Diagnostic>,
    prefabs: HashMap<String, Option<Rc<Entries>>>,
    /// The UUIDs of the prefabs that Creator makes of 3D models.
    models: HashSet<String>,
    targets: HashMap<(Scope, String), Target>,
    last_scope: Scope,
    /// The entries that are being expanded, from the root down, and the node that each becomes.
    ancestors: Vec<(Rc<Entries>, usize, usize)>,
    parts: usize,
    bytes: u64,
}

impl<'a> Expansion<'a> {
    pub fn of(path: &Path, files: &'a Files) -> Result<(Self, Rc<Entries>), Diagnostic> {
        let entries = Rc::new(Entries::parse(files.text_within(path, MAX_BYTES)?)?);
        let mut expansion = Self {
            files,
            assets: Assets::new(path, files),
            nodes: Vec::new(),
            remarks: Vec::new(),
            prefabs: HashMap::new(),
            models: HashSet::new(),
            targets: HashMap::new(),
            last_scope: 0,
            ancestors: Vec::new(),
            parts: 0,
            bytes: entries.file.text.len() as u64,
        };
        expansion.add(&entries, entries.root, 0)?;
        Ok((expansion, entries))
    }

    /// Adds the node at a place of a file, with all that is below it.
    fn add(&mut self, entries: &Rc<Entries>, at: usize, scope: Scope) -> Result<usize, Diagnostic> {
        self.check_room(entries, at)?;
        let (node, fields) = (self.nodes.len(), entries.get(at).cloned().unwrap_or_default());
        self.ancestors.push((entries.clone(), at, node));
        let info = entries.follow(&fields["_prefab"]);
        let instance = entries.follow(&info["instance"]);
        let is_synced = info["sync"] == true && place(&info["root"]) == Some(at);
        let asset = if instance.is_object() || is_synced { uuid(&info["asset"]) } else { None };
        match asset.as_ref().map(|asset| self.prefab(asset, entries)).transpose()?.flatten() {
            Some(prefab) if is_synced => {
                self.add(&prefab, prefab.root, scope)?;
                let copied = overrides::keep_in_sync(&mut self.nodes[node].fields, &fields);
                self.spend(copied)?;
            }
            Some(prefab) => {
                self.last_scope += 1;
                let inner = self.last_scope;
                self.name(scope, &instance["fileId"], Target::Instance(inner));
                self.add(&prefab, prefab.root, inner)?;
                self.apply(instance, entries, inner)?;
            }
            None => {
                self.nodes.push(Saved {
                    fields: fields.clone(),
                    file: entries.file.clone(),
                    components: Vec::new(),
                    children: Vec::new(),
                    widget_target: None,
                    unread: asset
                        .as_ref()
                        .map(|asset| if self.models.contains(asset) { Undrawn::Model } else { Undrawn::Lost }),
                });
                self.name(scope, &info["fileId"], Target::Node(node));
                self.add_components(node, &fields["_components"], entries, scope)?;
                self.add_children(node, &fields["_children"], entries, scope)?;
                // Its name and position are overrides of itself.
                if asset.is_some() {
                    self.apply(instance, entries, scope)?;
                }
            }
        }
        self.ancestors.pop();
        Ok(node)
    }

    fn check_room(&self, entries: &Rc<Entries>, at: usize) -> Result<(), Diagnostic> {
        let is_same = |(other, place, _): &(Rc<Entries>, usize, usize)| *place == at && other.path() == entries.path();
        let problem = if let Some(first) = self.ancestors.iter().position(is_same) {
            let mut chain: Vec<_> = self.ancestors[first..].iter().map(|(file, ..)| file.path()).collect();
            chain.dedup();
            // Only an instance leads to a file's root before it has made a node of its own.
            if self.innermost().2 == self.nodes.len() {
                chain.push(entries.path());
                let names: Vec<_> = chain.into_iter().map(paths::file_name).collect();
                NodesProblem::PrefabCycle { chain: names.join(" > ") }
            } else {
                NodesProblem::Cycle { name: name_at(entries, at) }
            }
        } else if self.nodes.len() > MAX_NODES {
            NodesProblem::TooManyNodes { limit: MAX_NODES }
        } else if self.ancestors.len() > MAX_DEPTH {
            NodesProblem::TooDeep { limit: MAX_DEPTH }
        } else {
            return Ok(());
        };
        Err(self.fault(problem))
    }

    fn innermost(&self) -> &(Rc<Entries>, usize, usize) {
        &self.ancestors[self.ancestors.len() - 1]
    }

    /// An error at the node that is being expanded.
    fn fault(&self, problem: NodesProblem) -> Diagnostic {
        let (entries, at, _) = self.innermost();
        let key = if matches!(problem, NodesProblem::PrefabCycle { .. }) { "_prefab" } else { "_children" };
        entries.at(problem.error(), *at, key)
    }

    /// The items of a list, once they are counted against the limit.
    fn counted<'v>(&mut self, items: &'v Value) -> Result<&'v [Value], Diagnostic> {
        self.parts += list(items).len();
        if self.parts > MAX_PARTS {
            return Err(self.fault(NodesProblem::TooManyParts { limit: MAX_PARTS }));
        }
        Ok(list(items))
    }

    fn spend(&mut self, bytes: u64) -> Result<(), Diagnostic> {
        self.bytes += bytes;
        if self.bytes > MAX_BYTES {
            return Err(self.fault(NodesProblem::TooLarge { limit: MAX_BYTES }));
        }
        Ok(())
    }

    /// Nothing, after one remark, if it is lost or damaged.
    fn prefab(&mut self, uuid: &str, user: &Entries) -> Result<Option<Rc<Entries>>, Diagnostic> {
        if let Some(known) = self.prefabs.get(uuid) {
            return Ok(known.clone());
        }
        let file = match self.assets.find(uuid, AssetKind::Prefab) {
            Some(path) => self.files.text_within(&path, MAX_BYTES),
            None if self.assets.is_in_model(uuid) => {
                self.models.insert(uuid.to_owned());
                self.prefabs.insert(uuid.to_owned(), None);
                return Ok(None);
            }
            None => Err(at_uuid(NodesProblem::LostPrefab { uuid: uuid.into() }.error(), &user.file, uuid)),
        };
        self.spend(file.as_ref().map_or(0, |file| file.text.len() as u64))?;
        let prefab = match file.and_then(Entries::parse) {
            Ok(entries) => Some(Rc::new(entries)),
            Err(fault) => {
                self.remarks.push(fault.into_warning());
                None
            }
        };
        self.prefabs.insert(uuid.to_owned(), prefab.clone());
        Ok(prefab)
    }

    fn name(&mut self, scope: Scope, file_id: &Value, target: Target) {
        if let Some(file_id) = file_id.as_str() {
            self.targets.insert((scope, file_id.to_owned()), target);
        }
    }

    fn add_children(
        &mut self,
        node: usize,
        links: &Value,
        entries: &Rc<Entries>,
        scope: Scope,
    ) -> Result<(), Diagnostic> {
        for link in self.counted(links)? {
            // The editor leaves a null where a node was lost. A RichText makes its private nodes afresh.
            if link.is_null() || class(entries.follow(link)) == "cc.PrivateNode" {
                continue;
            }
            let Some(at) = place(link).filter(|at| entries.get(*at).is_some_and(|entry| is_node(entry))) else {
                let name = name_at(&self.innermost().0, self.innermost().1);
                return Err(self.fault(NodesProblem::NotANode { name }));
            };
            let child = self.add(entries, at, scope)?;
            self.nodes[node].children.push(child);
        }
        Ok(())
    }

    fn add_components(
        &mut self,
        node: usize,
        links: &Value,
        entries: &Rc<Entries>,
        scope: Scope,
    ) -> Result<(), Diagnostic> {
        for link in self.counted(links)? {
            let Some(component) = place(link).and_then(|at| entries.get(at)) else { continue };
            let target = Target::Component(node, self.nodes[node].components.len());
            self.name(scope, &entries.follow(&component["__prefab"])["fileId"], target);
            self.nodes[node].components.push(component.clone());
            if class(component) == "cc.Widget" {
                self.aim_widget(node, &component["_target"], entries);
            }
        }
        Ok(())
    }

    /// Only an ancestor can be a Widget's target.
    fn aim_widget(&mut self, node: usize, link: &Value, entries: &Rc<Entries>) {
        let mut ancestors = self.ancestors.iter().rev();
        let target = ancestors.find(|(file, at, _)| Rc::ptr_eq(file, entries) && Some(*at) == place(link));
        self.nodes[node].widget_target = target.map(|(.., target)| *target);
    }

    /// What a `cc.TargetInfo` names, and the instance that it is in.
    fn find(&self, link: &Value, entries: &Entries, mut scope: Scope) -> Option<(Target, Scope)> {
        let (last, instances) = list(&entries.follow(link)["localID"]).split_last()?;
        let named = |scope: Scope, id: &Value| self.targets.get(&(scope, id.as_str()?.to_owned())).copied();
        for id in instances {
            let Target::Instance(inner) = named(scope, id)? else { return None };
            scope = inner;
        }
        Some((named(scope, last)?, scope))
    }

    /// In the engine's order. What names an unknown target is skipped, as it is there.
    fn apply(&mut self, instance: &Value, entries: &Rc<Entries>, scope: Scope) -> Result<(), Diagnostic> {
        for link in self.counted(&instance["mountedChildren"])? {
            let mounted = entries.follow(link);
            if let Some((Target::Node(node), scope)) = self.find(&mounted["targetInfo"], entries, scope) {
                self.add_children(node, &mounted["nodes"], entries, scope)?;
            }
        }
        for link in self.counted(&instance["removedComponents"])? {
            if let Some((Target::Component(node, index), _)) = self.find(link, entries, scope) {
                self.nodes[node].components[index] = Arc::default();
            }
        }
        for link in self.counted(&instance["mountedComponents"])? {
            let mounted = entries.follow(link);
            if let Some((Target::Node(node), scope)) = self.find(&mounted["targetInfo"], entries, scope) {
                self.add_components(node, &mounted["components"], entries, scope)?;
            }
        }
        for link in self.counted(&instance["propertyOverrides"])? {
            let change = entries.follow(link);
            let (path, value) = (list(&change["propertyPath"]), &change["value"]);
            let object = match self.find(&change["targetInfo"], entries, scope) {
                Some((Target::Node(node), _)) => &mut self.nodes[node].fields,
                Some((Target::Component(node, index), _)) => {
                    if class(&self.nodes[node].components[index]) == "cc.Widget" && path == ["_target"] {
                        self.aim_widget(node, value, entries);
                    }
                    &mut self.nodes[node].components[index]
                }
                _ => continue,
            };
            let copied = overrides::apply(object, path, value);
            self.spend(copied)?;
        }
        Ok(())
    }
}

fn name_at(entries: &Entries, at: usize) -> String {
    entries.get(at).and_then(|entry| entry["_name"].as_str()).unwrap_or_default().to_owned()
}
