users_title = 被使用于
users_none = 项目中没有场景或预制体使用它。
