live_unwatched = saves may go unnoticed: { $reason }
