package org.netverdict.routes.input;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.config.Section;
import org.netverdict.core.merge.Feed;

/** Reads each file that appears in a folder, once. It never moves, changes or removes one. */
final class DropFolder implements Transport {
  private static final Pattern TEMPORARY = Pattern.compile(".*(\\.(tmp|part|partial|swp)|~)");

  private final Path folder;
  private final ListingSchedule schedule = new ListingSchedule();
  private @Nullable InputAccount account;
  private @Nullable WholeFiles documents;

  DropFolder(Section settings) {
    folder = settings.path("directory").orElse(settings.folder());
    if (Files.isRegularFile(folder)) {
      settings.problem("directory", folder + " is a file; use \"file\"");
    }
  }

  @Override
  public String describe() {
    return "directory " + folder;
  }

  @Override
  public String identity() {
    return "directory " + folder.toAbsolutePath().normalize();
  }

  @Override
  public void open(InputContext context) {
    account = context.account();
    documents = new WholeFiles(context);
    if (!Files.isDirectory(folder)) {
      account.note("waiting for " + folder + ", which is missing");
    }
  }

  @Override
  public List<Feed> newFeeds() {
    List<Feed> feeds = new ArrayList<>();
    schedule.runIfDue(
        folder,
        requireNonNull(account),
        () ->
            feeds.addAll(
                requireNonNull(documents)
                    .due(FoundFile.under(folder, Integer.MAX_VALUE, DropFolder::isWanted))));
    return feeds;
  }

  @Override
  public boolean retry(String place, InputContext context) {
    return new WholeFiles(context).retry(place);
  }

  @Override
  public void close() {}

  private static boolean isWanted(Path file) {
    return !FoundFile.isHidden(file) && !TEMPORARY.matcher(file.getFileName().toString()).matches();
  }
}
