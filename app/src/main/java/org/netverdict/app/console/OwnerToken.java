package org.netverdict.app.console;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import org.netverdict.app.api.User;
import org.netverdict.app.api.UserRole;
import org.netverdict.core.UserError;

/** The one login of a service that has no {@code users}. Only its file's owner can read it. */
final class OwnerToken {
  static final User OWNER = new User("owner", UserRole.APPROVER);

  private OwnerToken() {}

  static Path file(Path stateFolder) {
    return stateFolder.resolve("console").resolve("token");
  }

  /** Returns the token, made now if there is none. Throws {@link UserError}. */
  static String readOrMake(Path stateFolder) {
    Path file = file(stateFolder);
    try {
      if (!Files.exists(file) || Files.readString(file).isBlank()) {
        Files.createDirectories(file.getParent());
        FileAttribute<?>[] ownerOnly =
            file.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {
                  PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
                }
                : new FileAttribute<?>[0];
        Path part = Files.createTempFile(file.getParent(), "token", ".part", ownerOnly);
        Files.writeString(part, Logins.secret() + "\n");
        Files.move(part, file, StandardCopyOption.ATOMIC_MOVE);
      }
      return Files.readString(file).strip();
    } catch (IOException e) {
      throw UserError.cannot("use the console's token in " + file, e);
    }
  }
}
