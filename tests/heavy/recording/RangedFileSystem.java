import java.io.IOException;
import java.net.HttpURLConnection;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.http.HttpFileSystem;

/**
 * PySpark comes without S3A, and Hadoop's own http:// cannot seek. This one makes a range request of each read, so a
 * server's log shows just what parquet-java asks for.
 */
public class RangedFileSystem extends HttpFileSystem {
  private static HttpURLConnection connect(Path path) throws IOException {
    return (HttpURLConnection) path.toUri().toURL().openConnection();
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    HttpURLConnection head = connect(path);
    head.setRequestMethod("HEAD");
    head.getInputStream().close();
    return new FileStatus(head.getContentLengthLong(), false, 1, 128 << 20, 0, path);
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    return new FileStatus[] {getFileStatus(path)};
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) {
    return new FSDataInputStream(new FSInputStream() {
      private long position;

      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        if (length == 0) return 0;
        HttpURLConnection get = connect(path);
        get.setRequestProperty("Range", "bytes=" + position + "-" + (position + length - 1));
        try (var body = get.getInputStream()) {
          int count = body.readNBytes(into, offset, length);
          position += count;
          return count;
        }
      }

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        read(one, 0, 1);
        return one[0] & 0xff;
      }

      @Override
      public void seek(long to) {
        position = to;
      }

      @Override
      public long getPos() {
        return position;
      }

      @Override
      public boolean seekToNewSource(long to) {
        return false;
      }
    });
  }
}
