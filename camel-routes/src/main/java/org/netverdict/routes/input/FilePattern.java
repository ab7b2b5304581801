package org.netverdict.routes.input;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A path or glob, and the names that rotation gives to the files that match it. */
record FilePattern(Path whole, Path folder, int depth, PathMatcher own, PathMatcher rotated) {
  private static final Pattern WILD = Pattern.compile(".*[*?\\[{].*");

  /** Parses a pattern, or throws {@link IllegalArgumentException}. */
  static FilePattern of(Path base, String text) {
    Path folder = base;
    List<String> wild = new ArrayList<>();
    Path written = Path.of(text);
    if (written.getRoot() != null) {
      folder = written.getRoot();
    }
    for (int i = 0; i < written.getNameCount(); i++) {
      String part = written.getName(i).toString();
      if (wild.isEmpty() && i < written.getNameCount() - 1 && !WILD.matcher(part).matches()) {
        folder = folder.resolve(part);
      } else {
        wild.add(part);
      }
    }
    String glob = String.join("/", wild);
    return new FilePattern(
        base.resolve(text),
        folder,
        glob.contains("**") ? Integer.MAX_VALUE : wild.size(),
        FileSystems.getDefault().getPathMatcher("glob:" + glob),
        FileSystems.getDefault().getPathMatcher("glob:" + glob + "[._-]{[0-9]*,old,bak,gz}"));
  }

  boolean matches(Path file) {
    return own.matches(folder.relativize(file)) || file.equals(whole);
  }

  /** Tells whether the name is like {@code alert.log.1}, {@code alert.log-20270102} or so. */
  boolean matchesRotated(Path file) {
    return rotated.matches(folder.relativize(file));
  }
}
