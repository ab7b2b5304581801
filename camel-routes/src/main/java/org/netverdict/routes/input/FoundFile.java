package org.netverdict.routes.input;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/** A file as a listing saw it. */
record FoundFile(Path path, String inode, long size, Instant modified) {
  /** Lists the wanted files under a folder, in name order. A missing folder holds none. */
  static List<FoundFile> under(Path folder, int depth, Predicate<Path> wanted) throws IOException {
    List<FoundFile> found = new ArrayList<>();
    Files.walkFileTree(
        folder,
        EnumSet.of(FileVisitOption.FOLLOW_LINKS),
        depth,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes unused) {
            return !directory.equals(folder) && isHidden(directory)
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes about) {
            if (about.isRegularFile() && about.size() > 0 && wanted.test(file)) {
              String inode = Objects.requireNonNullElse(about.fileKey(), file).toString();
              found.add(
                  new FoundFile(file, inode, about.size(), about.lastModifiedTime().toInstant()));
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException failure)
              throws IOException {
            if (file.equals(folder) && !(failure instanceof NoSuchFileException)) {
              throw failure;
            }
            return FileVisitResult.CONTINUE;
          }
        });
    found.sort(Comparator.comparing(file -> file.path().toString()));
    return found;
  }

  static boolean isHidden(Path path) {
    return path.getFileName().toString().startsWith(".");
  }

  /** Returns text that changes whenever the content may have. */
  String signature() {
    return inode + " " + size + " " + modified;
  }
}
