import java.util.ArrayList;
import java.util.List;

final class Flips {
    static List<String> of(String board) {
        List<String> boards = new ArrayList<>();
        for (int at = board.indexOf("++"); at >= 0; at = board.indexOf("++", at + 1)) {
            boards.add(board.substring(0, at).concat("--").concat(board.substring(at + 2)));
        }
        return boards;
    }
}

public class Main {
    public static void main(String[] arguments) throws java.io.IOException {
        System.out.println(Flips.of(new String(System.in.readAllBytes()).trim()));
    }
}
