live_unwatched = 可能察觉不到文件的保存：{ $reason }
