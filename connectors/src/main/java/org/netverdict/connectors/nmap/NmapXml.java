package org.netverdict.connectors.nmap;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.Bytes;
import org.netverdict.connectors.text.Line;
import org.netverdict.connectors.text.LineDecoder;
import org.netverdict.core.UserError;
import org.netverdict.core.event.Event;
import org.netverdict.core.format.Source;

/**
 * Cuts a scan's XML into hosts and single tags, and parses each on its own. Files are often not one
 * sound document: they are cut, appended to and resumed. This way a damaged host costs only itself,
 * and the parser is never shown a DTD.
 */
final class NmapXml extends LineDecoder {
  static final int LONGEST_HOST = 32 << 20;
  private static final int LONGEST_NAME = "<runstats ".length();
  private static final String HOST_END = "</host>";

  private @Nullable ScanRun run;
  private boolean anyRun;
  private long lastLine;

  NmapXml(Source source) {
    super(source, LONGEST_HOST);
  }

  @Override
  protected int recordEnd(byte[] bytes, int from, int limit, boolean complete) {
    int end;
    if (bytes[from] != '<') {
      end = Bytes.find(bytes, from, limit, '<');
    } else if (limit - from < LONGEST_NAME && !complete) {
      return MORE;
    } else if (opens(bytes, from, limit, "<host")) {
      end = hostEnd(bytes, from, limit);
    } else {
      end =
          Bytes.startsWith(bytes, from, limit, "<!--")
              ? commentEnd(bytes, from, limit)
              : Bytes.find(bytes, from + 1, limit, '<');
    }
    return end == limit && !complete ? MORE : end;
  }

  @Override
  protected int linesWithin(byte[] bytes, int from, int to) {
    return countLines(bytes, from, to);
  }

  @Override
  protected void line(Line line, Consumer<Event> events) {
    lastLine = line.number();
    if (opens(line, "<nmaprun")) {
      close(events);
      anyRun = true;
      ScanRun started = run();
      XmlElement.visit(alone(line), started::start);
    } else if (opens(line, "<host")) {
      String xml = line.text().stripTrailing();
      if (!xml.endsWith(HOST_END)) {
        throw new BadRecord("the file is cut short inside this host");
      }
      ScanRun current = run();
      HostElement host = new HostElement(current.plan());
      XmlElement.visit(xml, host);
      if (!current.add(host)) {
        close(events);
        throw new UserError(source.name() + ":" + line.number() + ": " + ScanRun.TOO_LARGE);
      }
    } else if (opens(line, "<scaninfo")) {
      XmlElement.visit(alone(line), run().plan()::add);
    } else if (opens(line, "<finished") || opens(line, "<hosts")) {
      XmlElement.visit(alone(line), run()::summarise);
    } else if (line.startsWith("</nmaprun")) {
      close(events);
    } else if (line.startsWith(HOST_END)) {
      throw new BadRecord("the host that ends here has no start");
    }
  }

  @Override
  public void finish(Consumer<Event> events) {
    boolean empty = !anyRun && run == null;
    close(events);
    if (empty && lastLine > 0) {
      throw new UserError(source.name() + ": this is not Nmap's XML; write it with nmap -oX FILE");
    }
  }

  private ScanRun run() {
    if (run == null) {
      run = new ScanRun(source);
    }
    return run;
  }

  private void close(Consumer<Event> events) {
    ScanRun ended = run;
    run = null;
    if (ended != null) {
      ended.release(lastLine, events);
    }
  }

  /** Makes a start tag a whole element. */
  private static String alone(Line tag) {
    String text = tag.text();
    int end = text.lastIndexOf('>');
    if (end < 0) {
      throw new BadRecord("the file is cut short inside this tag");
    }
    return text.charAt(end - 1) == '/' ? text.substring(0, end + 1) : text.substring(0, end) + "/>";
  }

  /** XML has no "<" inside a value, so each one starts a tag. */
  private static int hostEnd(byte[] bytes, int from, int limit) {
    int at = Bytes.find(bytes, from + 1, limit, '<');
    while (at < limit) {
      if (Bytes.startsWith(bytes, at, limit, HOST_END)) {
        return at + HOST_END.length();
      }
      if (opens(bytes, at, limit, "<host")
          || opens(bytes, at, limit, "<nmaprun")
          || opens(bytes, at, limit, "<runstats")) {
        return at;
      }
      at = Bytes.find(bytes, at + 1, limit, '<');
    }
    return limit;
  }

  private static int commentEnd(byte[] bytes, int from, int limit) {
    int at = Bytes.find(bytes, from + "<!--".length(), limit, '>');
    while (at < limit && !Bytes.startsWith(bytes, at - 2, limit, "-->")) {
      at = Bytes.find(bytes, at + 1, limit, '>');
    }
    return Math.min(at + 1, limit);
  }

  private static boolean opens(Line line, String tag) {
    return opens(line.bytes(), line.from(), line.to(), tag);
  }

  private static boolean opens(byte[] bytes, int from, int limit, String tag) {
    int after = from + tag.length();
    return after < limit
        && Bytes.startsWith(bytes, from, limit, tag)
        && (Bytes.isBlank(bytes[after]) || bytes[after] == '>');
  }
}
