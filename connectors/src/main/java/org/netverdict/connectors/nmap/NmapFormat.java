package org.netverdict.connectors.nmap;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.netverdict.connectors.text.Bytes;
import org.netverdict.core.format.Decoder;
import org.netverdict.core.format.DecodingReader;
import org.netverdict.core.format.EventReader;
import org.netverdict.core.format.Format;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.format.Source;

/** The XML of Nmap and masscan. */
public final class NmapFormat implements Format {
  @Override
  public String name() {
    return "nmap";
  }

  @Override
  public int recognise(byte[] head, ReadOptions options) {
    return Bytes.marks(head).contains("<nmaprun") ? 90 : 0;
  }

  /** A run's hosts are dated by its end, so only whole files make sense. */
  @Override
  public Optional<Decoder> decoder(Source source) {
    return Optional.empty();
  }

  @Override
  public EventReader reader(InputStream in, Source source) throws IOException {
    InputStream content = new BufferedInputStream(in);
    content.mark(HEAD_BYTES);
    byte[] head = content.readNBytes(HEAD_BYTES);
    content.reset();
    boolean text =
        recognise(head, source.options()) == 0
            && new TraceFormat().recognise(head, source.options()) > 0;
    return new DecodingReader(
        content, text ? new TraceDecoder(source) : new NmapXml(source), source);
  }

  @Override
  public Ending ending(byte[] tail) {
    return Bytes.marks(tail).contains("</nmaprun>") ? Ending.FINISHED : Ending.UNFINISHED;
  }
}
