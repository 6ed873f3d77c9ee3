//! A project's list of assets, and how it follows the disk.

use std::sync::mpsc;
use std::time::Duration;

use spritefx::material::mtl::Shape;
use spritefx::project::{Listing, ProjectWatch, Scope, Update};

use super::{fixture, generate};
use crate::support::{Folder, open};
use spritefx::source::Workspace;

fn labels(listing: &Listing) -> Vec<&str> {
    listing.assets.iter().map(|asset| asset.label.as_str()).collect()
}

#[test]
fn what_creator_generates_is_skipped_but_not_its_namesakes_in_assets() {
    let folder = fixture::project(Shape::Lists);
    for name in [
        "docs/a.png",
        "library/a.png",
        "temp/a.mtl",
        "build/web/assets/a.png",
        ".git/a.png",
        "extensions/x/node_modules/a.png",
    ] {
        folder.write(name, "");
    }
    folder.write("assets/build/House.PNG", "");
    folder.write("assets/fire.plist", "<plist><dict><key>maxParticles</key></dict></plist>");
    folder.write("assets/ui.plist", "<plist><dict><key>frames</key></dict></plist>");
    let listing = Scope::whole(&folder.path("")).list();
    assert_eq!(labels(&listing), ["build/House.PNG", "textures/mask.png", "ui.plist", "效果/tint.effect"]);
    std::fs::remove_file(folder.path("package.json")).unwrap();
    assert_eq!(Scope::whole(&folder.path("")).list().assets.len(), 5, "any other folder is listed whole");
    assert_eq!(listing.search("png  HOUSE").collect::<Vec<_>>(), [0]);
    assert_eq!(listing.search("效果\\t").collect::<Vec<_>>(), [3]);
}

#[cfg(unix)]
#[test]
fn linked_folders_are_listed_and_a_loop_of_links_ends() {
    let (folder, shared) = (fixture::project(Shape::Lists), Folder::new());
    shared.write("common.effect", "");
    std::os::unix::fs::symlink(shared.path(""), folder.path("assets/shared")).unwrap();
    std::os::unix::fs::symlink(folder.path("assets"), folder.path("assets/textures/loop")).unwrap();
    assert_eq!(
        labels(&Scope::whole(&folder.path("")).list()),
        ["shared/common.effect", "textures/mask.png", "效果/tint.effect"]
    );
}

#[test]
fn the_list_follows_files_that_appear_move_change_and_vanish() {
    let folder = Folder::new();
    let (woken, wakes) = mpsc::channel();
    let watch = ProjectWatch::start(&folder.path(""), Workspace::default(), move || _ = woken.send(()));
    let wait_for = |is_done: &dyn Fn(&Update) -> bool| {
        while !watch.updates().any(|update| is_done(&update)) {
            wakes.recv_timeout(Duration::from_secs(60)).unwrap();
        }
    };
    wait_for(&|update| update.listing.assets.is_empty());
    generate::project(&folder.path(""), 2000);
    wait_for(&|update| update.listing.assets.len() == 2000 && update.version.is_some());

    std::fs::rename(folder.path("assets/area-1"), folder.path("assets/moved")).unwrap();
    wait_for(&|update| update.listing.search("moved/").count() == 1000);
    let document = open(&folder.path("assets/moved/part-19/material-1991.mtl")).0;
    assert_eq!(document.preset.effect, folder.path("assets/moved/part-19/effect-1990.effect"));

    folder.write("assets/moved/part-19/sprite-1999.png.meta", "{}");
    wait_for(&|update| update.changed.contains(&folder.path("assets/moved/part-19/sprite-1999.png")));
    std::fs::remove_dir_all(folder.path("assets/area-0")).unwrap();
    wait_for(&|update| update.listing.assets.len() == 1000);
}
