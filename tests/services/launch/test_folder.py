import pytest

from services.console.links import console_link
from services.launch.folder import DataFolder, Running, find_redis, find_token, find_url
from services.runtime.settings import CannotStart, Settings

URL, REDIS, GIVEN = "http://127.0.0.1:8421", "unix:///redis.sock", "a-token-from-the-environment"


def announced(path, token_in_folder=True):
    return DataFolder(path).announced(Running(URL, REDIS, None, False, token_in_folder))


def test_the_token_is_made_once_and_is_its_owners_alone(tmp_path):
    first = DataFolder(tmp_path).admin_token()
    (tmp_path / "admin-token").chmod(0o644)
    assert DataFolder(tmp_path).admin_token() == first
    assert (tmp_path / "admin-token").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("saved", [GIVEN, f"{GIVEN}\r\n", f"\ufeff {GIVEN}\n\n"])
def test_a_token_saved_with_an_editor_is_read(tmp_path, saved):
    (tmp_path / "admin-token").write_bytes(saved.encode())
    assert DataFolder(tmp_path).admin_token().get_secret_value() == GIVEN


@pytest.mark.parametrize("saved", [b"", b"short", GIVEN.encode("utf-16")])
def test_a_spoiled_token_file_is_named_and_left_alone(tmp_path, saved):
    (tmp_path / "admin-token").write_bytes(saved)
    with pytest.raises(CannotStart, match="admin-token must hold"):
        DataFolder(tmp_path).admin_token()
    assert (tmp_path / "admin-token").read_bytes() == saved


def test_a_file_is_no_data_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(CannotStart, match="it is not a folder"), DataFolder(tmp_path / "file").claimed():
        pass


def test_the_command_line_finds_the_running_service(tmp_path):
    token, settings = DataFolder(tmp_path).admin_token().get_secret_value(), Settings(data_dir=tmp_path)
    with announced(tmp_path):
        assert (find_url(settings), find_token(settings), find_redis(settings).redis_url) == (URL, token, REDIS)
        assert (tmp_path / "running.json").stat().st_mode & 0o777 == 0o600


def test_the_notice_of_a_killed_service_is_not_believed(tmp_path):
    with announced(tmp_path):
        notice = (tmp_path / "running.json").read_text()
    (tmp_path / "running.json").write_text(notice)
    with pytest.raises(CannotStart, match="not running"):
        find_url(Settings(data_dir=tmp_path))


def test_the_environment_comes_first(tmp_path):
    settings = Settings(data_dir=tmp_path, url="https://fracas.example/", token=GIVEN, admin_token=GIVEN[::-1])
    with announced(tmp_path):
        assert (find_url(settings), find_token(settings)) == ("https://fracas.example", GIVEN)


def test_the_kept_token_goes_only_to_its_own_service(tmp_path):
    token = DataFolder(tmp_path).admin_token().get_secret_value()
    with announced(tmp_path):
        assert find_token(Settings(data_dir=tmp_path, url="http://localhost:8421")) == token
        with pytest.raises(CannotStart, match="Set FRACAS_TOKEN"):
            find_token(Settings(data_dir=tmp_path, url="https://fracas.example"))
    with announced(tmp_path, token_in_folder=False), pytest.raises(CannotStart, match="Set it here too"):
        find_token(Settings(data_dir=tmp_path))


def test_a_token_survives_being_put_in_a_link():
    assert console_link(URL, "a+b&c/d") == f"{URL}/#token=a%2Bb%26c%2Fd"
