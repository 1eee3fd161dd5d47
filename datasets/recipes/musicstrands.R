# Prints one of MusicStrands' R data frames as a table.
# usage: musicstrands.R pairs PAIRS | tags TAGS TAG_NAMES | genres TAGS TAG_NAMES GENRES
options(scipen = 100) # an id is never 1e+05
arguments <- commandArgs(trailingOnly = TRUE)

read_frame <- function(path, columns) {
    held <- new.env()
    frame <- held[[load(path, envir = held)[1]]]
    if (!is.data.frame(frame) || !all(columns %in% names(frame)) || anyNA(frame[columns])) {
        stop(path, " is not a data frame with the columns ", toString(columns), call. = FALSE)
    }
    frame[columns]
}

read_tags <- function() {
    tags <- unique(read_frame(arguments[2], c("artistId", "tagId")))
    known <- read_frame(arguments[3], c("tagId", "tagName"))
    # The ids are a factor, whose codes are not its values.
    name <- known$tagName[match(as.character(tags$tagId), as.character(known$tagId))]
    na.omit(data.frame(artist = tags$artistId, tag = as.character(name)))
}

# The data has only numbers for genres. Each gets the tag whose artists are most nearly its own.
read_genres <- function() {
    tags <- read_tags()
    genres <- read_frame(arguments[4], c("artistId", "genreId"))
    tagged <- split(tags$artist, factor(tags$tag, sort(unique(tags$tag), method = "radix")))
    nearest_tag <- vapply(split(genres$artistId, genres$genreId), function(artists) {
        jaccard <- vapply(tagged, function(x) sum(x %in% artists) / length(union(x, artists)), 0)
        if (max(jaccard) > 0) names(which.max(jaccard)) else "genre"
    }, "")
    id <- as.character(genres$genreId)
    data.frame(artist = genres$artistId, genre = paste0(nearest_tag[id], " (", id, ")"))
}

read_pairs <- function() {
    pairs <- read_frame(arguments[2], c("artist1Id", "artist2Id", "d0", "d1", "d2"))
    names(pairs)[1:2] <- c("item1", "item2")
    pairs
}

result <- switch(arguments[1], pairs = read_pairs(), tags = read_tags(), genres = read_genres())
write.table(result, quote = FALSE, sep = "\t", row.names = FALSE)
