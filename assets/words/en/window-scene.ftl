users_title = Used by
users_none = No scene or prefab of the project uses it.
