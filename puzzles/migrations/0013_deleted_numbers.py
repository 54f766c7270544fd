from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('puzzles', '0012_tileset_title'),
    ]

    operations = [
        migrations.CreateModel(
            name='DeletedNumber',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField(unique=True)),
                ('fingerprint', models.CharField(blank=True, max_length=32)),
            ],
        ),
    ]
