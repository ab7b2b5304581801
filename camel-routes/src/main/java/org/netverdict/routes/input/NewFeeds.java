package org.netverdict.routes.input;

import java.util.ArrayList;
import java.util.List;
import org.netverdict.core.merge.Feed;

/** The feeds that a transport has yet to hand to the engine. */
final class NewFeeds {
  private final List<Feed> feeds = new ArrayList<>();

  void add(Feed feed) {
    feeds.add(feed);
  }

  List<Feed> take() {
    List<Feed> taken = List.copyOf(feeds);
    feeds.clear();
    return taken;
  }
}
