//! Hears Quit, from the menu, the Dock or a log-out, and the files that Finder hands to the application.
//!
//! AppKit tells only the application's delegate of these. winit owns that and listens to neither, so it is given a
//! subclass that does.

use std::ptr::NonNull;
use std::sync::Mutex;

use block2::RcBlock;
use objc2::runtime::{AnyObject, ClassBuilder, Sel};
use objc2::{MainThreadMarker, sel};
use objc2_app_kit::{NSApplication, NSApplicationTerminateReply, NSApplicationWillFinishLaunchingNotification};
use objc2_foundation::{NSArray, NSDictionary, NSNotification, NSNotificationCenter, NSURL, NSUserDefaults, ns_string};

use crate::source::lock;
use crate::ui::{Command, Session};

static SHARED: Mutex<Shared> = Mutex::new(Shared { commands: Vec::new(), ctx: None, has_unsaved_changes: false });

struct Shared {
    commands: Vec<Command>,
    ctx: Option<egui::Context>,
    has_unsaved_changes: bool,
}

/// The files of a launch arrive before the window exists, just after this notification.
pub fn prepare() {
    // Otherwise AppKit would open the command line's arguments a second time, without their options.
    let no: &AnyObject = ns_string!("NO");
    let defaults = NSDictionary::from_slices(&[ns_string!("NSTreatUnknownArgumentsAsOpen")], &[no]);
    // SAFETY: a string is one of the types that defaults may hold.
    unsafe { NSUserDefaults::standardUserDefaults().registerDefaults(&defaults) };

    let on_launch = RcBlock::new(|_: NonNull<NSNotification>| extend_delegate());
    // SAFETY: with no queue, the block runs on the thread that posts the notification, which is this one.
    let observer = unsafe {
        NSNotificationCenter::defaultCenter().addObserverForName_object_queue_usingBlock(
            Some(NSApplicationWillFinishLaunchingNotification),
            None,
            None,
            &on_launch,
        )
    };
    std::mem::forget(observer);
}

/// The commands that came from the system since the last frame.
pub fn requests(session: &Session) -> Vec<Command> {
    let mut shared = lock(&SHARED);
    shared.ctx.get_or_insert_with(|| session.ctx.clone());
    shared.has_unsaved_changes = session.document.has_unsaved_changes();
    std::mem::take(&mut shared.commands)
}

fn extend_delegate() {
    let Some(main_thread) = MainThreadMarker::new() else { return };
    let Some(delegate) = NSApplication::sharedApplication(main_thread).delegate() else { return };
    let delegate: &AnyObject = delegate.as_ref();
    let Some(mut class) = ClassBuilder::new(c"SpritefxApplicationDelegate", delegate.class()) else { return };
    // SAFETY: the functions have the signatures of NSApplicationDelegate's methods, and the subclass adds no field.
    unsafe {
        class.add_method(sel!(applicationShouldTerminate:), should_terminate as extern "C" fn(_, _, _) -> _);
        class.add_method(sel!(application:openURLs:), open_urls as extern "C" fn(_, _, _, _));
        AnyObject::set_class(delegate, class.register());
    }
}

/// Cancelling would also stop a log-out, so it is done only when there is something to ask.
extern "C" fn should_terminate(_: &AnyObject, _: Sel, _: &AnyObject) -> NSApplicationTerminateReply {
    if !lock(&SHARED).has_unsaved_changes {
        return NSApplicationTerminateReply::TerminateNow;
    }
    send(Command::Quit);
    NSApplicationTerminateReply::TerminateCancel
}

extern "C" fn open_urls(_: &AnyObject, _: Sel, _: &AnyObject, urls: &NSArray<NSURL>) {
    for path in urls.iter().filter_map(|url| url.to_file_path()) {
        send(Command::Open(path));
    }
}

fn send(command: Command) {
    let mut shared = lock(&SHARED);
    shared.commands.push(command);
    if let Some(ctx) = &shared.ctx {
        ctx.request_repaint();
    }
}
