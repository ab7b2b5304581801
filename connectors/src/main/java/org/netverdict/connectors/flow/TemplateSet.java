package org.netverdict.connectors.flow;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.function.BiConsumer;

/** Reads the template and options template sets of NetFlow v9 and IPFIX. */
final class TemplateSet {
  private static final int MOST_FIELDS = 2048;
  private static final int REVERSE_ENTERPRISE = 29_305;

  private TemplateSet() {}

  static void read(
      ByteBuffer set, boolean ipfix, boolean options, BiConsumer<Integer, Template> templates) {
    try {
      while (set.remaining() >= 4) {
        int id = set.getChar();
        int count = set.getChar();
        // Padding, or a withdrawal, which is not honoured over UDP.
        if (count == 0 && (ipfix || !options || id == 0)) {
          continue;
        }
        int scopes = 0;
        if (options && ipfix) {
          set.getChar();
        } else if (options) {
          scopes = count / 4;
          count = scopes + set.getChar() / 4;
        }
        if (id < 256) {
          throw new Damage("a template has the reserved id " + id);
        }
        if (count > MOST_FIELDS) {
          throw new Damage(
              "template " + id + " has " + count + " fields; the limit is " + MOST_FIELDS);
        }
        templates.accept(id, fields(set, count, scopes, ipfix, options));
      }
    } catch (BufferUnderflowException e) {
      throw new Damage("a template runs past the end of its set");
    }
  }

  private static Template fields(
      ByteBuffer set, int count, int v9Scopes, boolean ipfix, boolean options) {
    Template template = new Template();
    template.options = options;
    template.numbers = new int[count];
    template.lengths = new int[count];
    for (int field = 0; field < count; field++) {
      int number = set.getChar();
      template.lengths[field] = set.getChar();
      if (field < v9Scopes) {
        // Scopes have a numbering of their own: 1 is the system, 2 an interface and 5 a template.
        number =
            switch (number) {
              case 1 -> Element.SYSTEM;
              case 2 -> 10;
              case 5 -> 145;
              default -> Element.OTHER;
            };
      } else if (ipfix && number >= 0x8000) {
        number =
            set.getInt() == REVERSE_ENTERPRISE
                ? Element.REVERSE | (number & 0x7fff)
                : Element.OTHER;
      }
      template.numbers[field] = number;
    }
    // Empty fields cost time and no bytes, so a record may not be made mostly of them.
    if (template.layout().shortest() * 8 < Math.max(count, 1)) {
      throw new Damage("a template's fields have no length");
    }
    return template;
  }
}
