package org.netverdict.connectors.state;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.dataformat.cbor.CBORGenerator;
import com.fasterxml.jackson.dataformat.cbor.databind.CBORMapper;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.ToLongFunction;
import org.netverdict.core.Address;
import org.netverdict.core.event.Event;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.state.Codec;

/** Turns what stores hold into CBOR and back, by field name. Thread-safe. */
public final class StateCodec {
  /** For the modules that do not depend on this one. */
  public static final Codec INSTANCE =
      new Codec() {
        @Override
        public byte[] encode(Object value) {
          return StateCodec.encode(value);
        }

        @Override
        public <T> T decode(byte[] bytes, Class<T> type) throws IOException {
          return StateCodec.decode(bytes, type);
        }
      };

  private static final ObjectMapper MAPPER =
      CBORMapper.builder()
          .visibility(PropertyAccessor.ALL, Visibility.NONE)
          .visibility(PropertyAccessor.FIELD, Visibility.ANY)
          .visibility(PropertyAccessor.CREATOR, Visibility.ANY)
          .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .addModule(valueTypes())
          .addMixIn(Event.class, NamedByClass.class)
          .addMixIn(Fact.class, NamedByClass.class)
          .build();

  @JsonTypeInfo(use = JsonTypeInfo.Id.MINIMAL_CLASS)
  private interface NamedByClass {}

  private StateCodec() {}

  public static byte[] encode(Object value) {
    try {
      return MAPPER.writeValueAsBytes(value);
    } catch (IOException e) {
      throw new IllegalArgumentException("cannot save a " + value.getClass().getName(), e);
    }
  }

  public static <T> T decode(byte[] bytes, Class<T> type) throws IOException {
    return MAPPER.readValue(bytes, type);
  }

  private static SimpleModule valueTypes() {
    SimpleModule module = new SimpleModule();
    module.addAbstractTypeMapping(Set.class, LinkedHashSet.class);
    module.addSerializer(Long.class, new WideLong());
    pair(module, Address.class, Address::high, Address::low, Address::new);
    pair(module, Instant.class, Instant::getEpochSecond, Instant::getNano, Instant::ofEpochSecond);
    pair(module, Duration.class, Duration::getSeconds, Duration::getNano, Duration::ofSeconds);
    return module;
  }

  /** Saves a type as two whole numbers. */
  private static <T> void pair(
      SimpleModule module,
      Class<T> type,
      ToLongFunction<T> first,
      ToLongFunction<T> second,
      BiFunction<Long, Long, T> join) {
    module.addSerializer(
        type,
        new JsonSerializer<T>() {
          @Override
          public void serialize(T value, JsonGenerator out, SerializerProvider provider)
              throws IOException {
            out.writeArray(new long[] {first.applyAsLong(value), second.applyAsLong(value)}, 0, 2);
          }
        });
    module.addDeserializer(
        type,
        new JsonDeserializer<T>() {
          @Override
          public T deserialize(JsonParser in, DeserializationContext context) throws IOException {
            in.nextToken();
            long left = in.getLongValue();
            in.nextToken();
            long right = in.getLongValue();
            in.nextToken();
            return join.apply(left, right);
          }
        });
  }

  /** At full width, a Long in untyped evidence stays a Long, and keys sort as their numbers do. */
  private static final class WideLong extends JsonSerializer<Long> {
    @Override
    public void serialize(Long value, JsonGenerator out, SerializerProvider provider)
        throws IOException {
      CBORGenerator cbor = (CBORGenerator) out;
      cbor.disable(CBORGenerator.Feature.WRITE_MINIMAL_INTS);
      cbor.writeNumber(value.longValue());
      cbor.enable(CBORGenerator.Feature.WRITE_MINIMAL_INTS);
    }
  }
}
