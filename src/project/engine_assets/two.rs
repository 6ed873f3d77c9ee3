//! The UUIDs and names of the assets that come with Creator 2.x, as projects and their builds name them.

pub const EFFECTS: &[(&str, &str)] = &[
    ("2874f8dd-416c-4440-81b7-555975426e93", "builtin-2d-sprite"),
    ("144c3297-af63-49e8-b8ef-1cfa29b3be28", "builtin-2d-gray-sprite"),
    ("30682f87-9f0d-4f17-8a44-72863791461b", "builtin-2d-graphics"),
    ("0e93aeaa-0b53-4e40-b8e0-6268b4e07bd7", "builtin-2d-spine"),
    ("829a282c-b049-4019-bd38-5ace8d8a6417", "builtin-3d-particle"),
    ("2a7c0036-e0b3-4fe1-8998-89a54b8a2bec", "builtin-3d-trail"),
    ("c0040c95-c57f-49cd-9cbc-12316b73d0d4", "builtin-clear-stencil"),
    ("6d91e591-4ce0-465c-809f-610ec95019c6", "builtin-unlit"),
    ("79eafaef-b7ef-45d9-9c3f-591dc836fc7a", "builtin-unlit-transparent"),
    ("abc2cb62-7852-4525-a90d-d474487b88f2", "builtin-phong"),
    ("e2f00085-c597-422d-9759-52c360279106", "builtin-toon"),
];

pub const MATERIALS: &[(&str, &str)] = &[
    ("eca5d2f2-8ef6-41c2-bbe6-f9c79d09c432", "builtin-2d-sprite"),
    ("3a7bb79f-32fd-422e-ada2-96f518fed422", "builtin-2d-gray-sprite"),
    ("e02d87d4-e599-4d16-8001-e14891ac6506", "builtin-2d-label"),
    ("6f801092-0c37-4f30-89ef-c8d960825b36", "builtin-2d-base"),
    ("a153945d-2511-4c14-be7b-05d242f47d57", "builtin-2d-graphics"),
    ("7afd064b-113f-480e-b793-8817d19f63c3", "builtin-2d-spine"),
    ("2a296057-247c-4a1c-bbeb-0548b6c98650", "builtin-unlit"),
];

pub const TEXTURES: &[(&str, &str)] = &[
    ("600301aa-3357-4a10-b086-84f011fa32ba", "Default-Particle"),
    ("71561142-4c83-4933-afca-cb7a17f67053", "default_btn_disabled"),
    ("e851e89b-faa2-4484-bea6-5c01dd9f06e2", "default_btn_normal"),
    ("b43ff3c2-02bb-4874-81f7-f2dea6970f18", "default_btn_pressed"),
    ("edd215b9-2796-4a05-aaf5-81f96c9281ce", "default_editbox_bg"),
    ("d81ec8ad-247c-4e62-aa3c-d35c4193c7af", "default_panel"),
    ("cfef78f1-c8df-49b7-8ed0-4c953ace2621", "default_progressbar"),
    ("99170b0b-d210-46f1-b213-7d9e3f23098a", "default_progressbar_bg"),
    ("567dcd80-8bf4-4535-8a5a-313f1caf078a", "default_radio_button_off"),
    ("9d60001f-b5f4-4726-a629-2659e3ded0b8", "default_radio_button_on"),
    ("0291c134-b3da-4098-b7b5-e397edbe947f", "default_scrollbar"),
    ("4bab67cb-18e6-4099-b840-355f0473f890", "default_scrollbar_bg"),
    ("d6d3ca85-4681-47c1-b5dd-d036a9d39ea2", "default_scrollbar_vertical"),
    ("617323dd-11f4-4dd3-8eec-0caf6b3b45b9", "default_scrollbar_vertical_bg"),
    ("6e056173-d285-473c-b206-40a7fff5386e", "default_sprite"),
    ("0275e94c-56a7-410f-bd1a-fc7483f7d14a", "default_sprite_splash"),
    ("73a0903d-d80e-4e3c-aa67-f999543c08f5", "default_toggle_checkmark"),
    ("c25b9d50-c8fc-4d27-beeb-6e7c1f2e5c0f", "default_toggle_disabled"),
    ("d29077ba-1627-4a72-9579-7b56a235340c", "default_toggle_normal"),
    ("b181c1e4-0a72-4a91-bfb0-ae6f36ca60bd", "default_toggle_pressed"),
    ("8a96b965-2dc0-4e03-aa90-3b79cb93b5b4", "atom"),
    ("d0a82d39-bede-46c4-b698-c81ff0dedfff", "atom"),
];

/// The sprite frames of those pictures.
pub const FRAMES: &[(&str, &str)] = &[
    ("29158224-f8dd-4661-a796-1ffab537140e", "default_btn_disabled"),
    ("f0048c10-f03e-4c97-b9d3-3506e1d58952", "default_btn_normal"),
    ("e9ec654c-97a2-4787-9325-e6a10375219a", "default_btn_pressed"),
    ("ff0e91c7-55c6-4086-a39f-cb6e457b8c3b", "default_editbox_bg"),
    ("9bbda31e-ad49-43c9-aaf2-f7d9896bac69", "default_panel"),
    ("67e68bc9-dad5-4ad9-a2d8-7e03d458e32f", "default_progressbar"),
    ("88e79fd5-96b4-4a77-a1f4-312467171014", "default_progressbar_bg"),
    ("e7aba14b-f956-4480-b254-8d57832e273f", "default_radio_button_off"),
    ("1a32fc76-f0bd-4f66-980f-56929c0ca0b3", "default_radio_button_on"),
    ("31d8962d-babb-4ec7-be19-8e9f54a4ea99", "default_scrollbar"),
    ("c9fa51ff-3f01-4601-8f80-325d1b11dab7", "default_scrollbar_bg"),
    ("5c3bb932-6c3c-468f-88a9-c8c61d458641", "default_scrollbar_vertical"),
    ("5fe5dcaa-b513-4dc5-a166-573627b3a159", "default_scrollbar_vertical_bg"),
    ("8cdb44ac-a3f6-449f-b354-7cd48cf84061", "default_sprite"),
    ("a23235d1-15db-4b95-8439-a2e005bfff91", "default_sprite_splash"),
    ("90004ad6-2f6d-40e1-93ef-b714375c6f06", "default_toggle_checkmark"),
    ("6827ca32-0107-4552-bab2-dfb31799bb44", "default_toggle_normal"),
    ("bb42ed8e-0867-4584-ad63-b6f84f83bba8", "atom"),
    ("472df5d3-35e7-4184-9e6c-7f41bee65ee3", "atom"),
];
